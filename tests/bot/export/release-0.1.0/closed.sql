BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0001');
CREATE TABLE channel (
	id BIGINT NOT NULL, 
	game_id BIGINT NOT NULL, 
	CONSTRAINT pk_channel PRIMARY KEY (id), 
	CONSTRAINT fk_channel_game_id FOREIGN KEY(game_id) REFERENCES game (id) ON DELETE CASCADE
);
INSERT INTO "channel" VALUES(1456074443980800044,1456074443980800144);
CREATE TABLE departure (
	guild_id BIGINT NOT NULL, 
	at BIGINT NOT NULL, 
	CONSTRAINT pk_departure PRIMARY KEY (guild_id)
);
CREATE TABLE draft (
	id BIGINT NOT NULL, 
	game_id BIGINT NOT NULL, 
	user_id BIGINT NOT NULL, 
	at BIGINT NOT NULL, 
	body TEXT NOT NULL, 
	CONSTRAINT pk_draft PRIMARY KEY (id), 
	CONSTRAINT fk_draft_game_id FOREIGN KEY(game_id) REFERENCES game (id) ON DELETE CASCADE
);
INSERT INTO "draft" VALUES(1456074443980800071,1456074443980800049,1456074443980800045,1767225600,'{"command":{"kind":"table.Undo","move":9},"private":true,"guest":null}');
INSERT INTO "draft" VALUES(1456074443980800107,1456074443980800049,1456074443980800045,1767225600,'{"command":{"kind":"zombie.EndDay"},"private":false,"guest":null}');
INSERT INTO "draft" VALUES(1456074443980800129,1456074443980800049,1456074443980800045,1767225600,'{"command":{"kind":"table.End"},"private":false,"guest":null}');
INSERT INTO "draft" VALUES(1456074443980800183,1456074443980800144,1456074443980800141,1767225600,'{"command":{"kind":"table.End"},"private":false,"guest":null}');
CREATE TABLE game (
	id BIGINT NOT NULL, 
	kind TEXT NOT NULL, 
	guild_id BIGINT NOT NULL, 
	seed BLOB NOT NULL, 
	salt BIGINT NOT NULL, 
	moves INTEGER NOT NULL, 
	due_at BIGINT, 
	board_dirty BOOLEAN NOT NULL, 
	board TEXT NOT NULL, 
	seats TEXT NOT NULL, 
	rooms TEXT NOT NULL, 
	version INTEGER NOT NULL, 
	state TEXT NOT NULL, 
	edition INTEGER NOT NULL, 
	CONSTRAINT pk_game PRIMARY KEY (id)
);
INSERT INTO "game" VALUES(1456074443980800049,'zombie',1456074443980800041,X'000102030405060708090A0B0C0D0E0F101112131415161718191A1B1C1D1E1F',1456074443980800063,28,NULL,0,'{"channel":1456074443980800044,"message":1456074443980800134,"chapter":"over","digest":"bbaef3cf70c79e20ef02f1d6","picture":"a19280af6ef721393ea1abb2","pinned":false,"stub":[1456074443980800044,1456074443980800123],"admitted":{}}','[[1,1456074443980800045],[2,1456074443980800046],[3,1456074443980800047],[4,1456074443980800048]]','[[0,1456074443980800044]]',1,'{"table":{"title":"Low Tide","phase":"closed","deleted":false,"host":1,"has_gm":true,"deputies":[],"insiders":[1],"house_rules":{"difficulty":"standard","ties":"must-exceed","small-party":"on","infection":"written","attacks":"teams"},"content_limits":"","pace":{"seconds":null,"at":null,"zone":"UTC","weekends_off":false},"deadlines":{},"paused":null,"dormant":false,"last_move":1767225600,"host_seen":1767225600,"missed":{},"away":{},"benched":[],"motions":[],"motions_moved":0,"steps":[]},"tops":{"physical":[40,1,"Horde",40],"material":[40,2,"Fuel",40],"science":[0,0,"",0],"psychological":[0,0,"",0]},"day":4,"survivors":{"2":{"name":"Bob","traits":[{"name":"Strong","dice":4,"spent":false},{"name":"Quick","dice":3,"spent":false},{"name":"Clever","dice":3,"spent":false},{"name":"Calm","dice":2,"spent":false}],"tools":["Axe","Rope"],"fate":"alive","wounded":true,"shortages":1,"sleepless":false,"boosts":0,"heals":0,"infection":null,"resting":false,"ready":false,"tagged":null,"order":null},"3":{"name":"Di","traits":[{"name":"Strong","dice":4,"spent":true},{"name":"Quick","dice":3,"spent":false},{"name":"Clever","dice":3,"spent":false},{"name":"Calm","dice":2,"spent":false}],"tools":[],"fate":"alive","wounded":false,"shortages":0,"sleepless":false,"boosts":0,"heals":0,"infection":null,"resting":false,"ready":false,"tagged":null,"order":null},"4":{"name":"Cy","traits":[{"name":"Strong","dice":4,"spent":false},{"name":"Quick","dice":3,"spent":false},{"name":"Clever","dice":3,"spent":false},{"name":"Calm","dice":2,"spent":false}],"tools":["Axe","Rope"],"fate":"alive","wounded":true,"shortages":2,"sleepless":false,"boosts":0,"heals":0,"infection":null,"resting":false,"ready":false,"tagged":null,"order":null}},"arrivals":{},"wounds_taken":{"3":1,"2":1,"4":1},"turned":[],"threats_made":2,"lifted":null,"rolls":[],"runs":{},"teams":[],"teams_made":0,"mission":null,"truce":false,"attacks":[],"gm_called":false,"playing_on":false,"mercy_offered":false,"ending":"abandoned"}',7);
INSERT INTO "game" VALUES(1456074443980800144,'slasher',1456074443980800041,X'000102030405060708090A0B0C0D0E0F101112131415161718191A1B1C1D1E1F',1456074443980800156,16,NULL,0,'{"channel":1456074443980800044,"message":1456074443980800192,"chapter":"over","digest":"5be43c9c6e17830b8a2acdbe","picture":"f4d728fb51847b917bc40e83","pinned":false,"stub":[1456074443980800044,1456074443980800171],"admitted":{}}','[[1,1456074443980800141],[2,1456074443980800142],[3,1456074443980800143]]','[[0,1456074443980800044]]',1,'{"table":{"title":"Teen Slasher","phase":"closed","deleted":false,"host":1,"has_gm":false,"deputies":[],"insiders":[],"house_rules":{"lethal":"two-conditions","labels":"entries"},"content_limits":"","pace":{"seconds":null,"at":null,"zone":"UTC","weekends_off":false},"deadlines":{},"paused":null,"dormant":false,"last_move":1767225600,"host_seen":1767225600,"missed":{},"away":{},"benched":[],"motions":[],"motions_moved":1,"steps":[]},"serial":18,"characters":[{"id":0,"name":"The slasher","seat":null,"profile":"","stats":{"Fleeing":[10,10],"Fighting":[10,10,10,10]},"sources":[{"id":17,"kind":"relationship","name":"Hates jocks","dice":[4,4],"spotlight":false,"group":null,"home":null,"fixed":false,"rolled":true},{"id":18,"kind":"trait","name":"Tall","dice":[6],"spotlight":false,"group":null,"home":null,"fixed":false,"rolled":true}],"unnamed":{"trait":[6,6,8,8],"relationship":[4,4,4,4,4,4,10,10],"object":[6,6,6,6]},"chosen":[],"active":[],"pawn":null,"slasher":true,"alibis":[]},{"id":1,"name":"Eve","seat":1,"profile":"","stats":{"Social":[6,6,6,6],"Fleeing":[6,6,6],"Fighting":[6,6,6]},"sources":[{"id":2,"kind":"trait","name":"Athlete","dice":[6,6],"spotlight":false,"group":null,"home":null,"fixed":false,"rolled":false},{"id":3,"kind":"trait","name":"Liar","dice":[8],"spotlight":false,"group":null,"home":null,"fixed":false,"rolled":false},{"id":4,"kind":"relationship","name":"My sister","dice":[10],"spotlight":false,"group":null,"home":null,"fixed":false,"rolled":false},{"id":5,"kind":"relationship","name":"Coach","dice":[4,4],"spotlight":false,"group":null,"home":null,"fixed":false,"rolled":false}],"unnamed":{"trait":[6,8],"relationship":[6,6,8]},"chosen":["Alone","Unprepared","Bloodied"],"active":[],"pawn":null,"slasher":false,"alibis":[]},{"id":6,"name":"Flo","seat":2,"profile":"","stats":{"Social":[6,6,6,6],"Fleeing":[6,6,6],"Fighting":[6,6,6]},"sources":[{"id":7,"kind":"trait","name":"Athlete","dice":[6,6],"spotlight":false,"group":null,"home":null,"fixed":false,"rolled":true},{"id":8,"kind":"trait","name":"Liar","dice":[8],"spotlight":false,"group":null,"home":null,"fixed":false,"rolled":false},{"id":9,"kind":"relationship","name":"My sister","dice":[10],"spotlight":false,"group":null,"home":null,"fixed":false,"rolled":false},{"id":10,"kind":"relationship","name":"Coach","dice":[4,4],"spotlight":false,"group":null,"home":null,"fixed":false,"rolled":false},{"id":16,"kind":"object","name":"Bat","dice":[6],"spotlight":false,"group":null,"home":0,"fixed":false,"rolled":true}],"unnamed":{"trait":[6,8],"relationship":[6,6,8]},"chosen":["Alone","Unprepared","Bloodied"],"active":[],"pawn":0,"slasher":false,"alibis":[1]},{"id":11,"name":"Gus","seat":3,"profile":"","stats":{"Social":[6,6,6,6],"Fleeing":[6,6,6],"Fighting":[6,6,6]},"sources":[{"id":12,"kind":"trait","name":"Athlete","dice":[6,6],"spotlight":false,"group":null,"home":null,"fixed":false,"rolled":false},{"id":13,"kind":"trait","name":"Liar","dice":[8],"spotlight":false,"group":null,"home":null,"fixed":false,"rolled":false},{"id":14,"kind":"relationship","name":"My sister","dice":[10],"spotlight":false,"group":null,"home":null,"fixed":false,"rolled":false},{"id":15,"kind":"relationship","name":"Coach","dice":[4,4],"spotlight":false,"group":null,"home":null,"fixed":false,"rolled":false}],"unnamed":{"trait":[6,8],"relationship":[6,6,8]},"chosen":["Alone","Unprepared","Bloodied"],"active":[],"pawn":0,"slasher":false,"alibis":[1]}],"deck":[4,6,4,8,4,6,6,6,4,8,8,6,6,6,4,8,6,4,4,6,4,6,4,4,6,6,6,8,6,8],"cards":[{"name":"Gym","dice":[4,4,6,8,8],"objects":[]},{"name":"","dice":[6,6,6,6,6,6],"objects":[]},{"name":"","dice":[4,4,4,6,6,8],"objects":[]},{"name":"","dice":[4,4,4,6,6,8],"objects":[]},{"name":"","dice":[4,4,6,6,8,8],"objects":[]}],"turn":1,"framer":null,"last_framer":1,"stalled":false,"scenes":1,"scene":null,"conflicts":1,"conflict":null,"orders":{},"deaths":[],"hailed":null,"ballots":null,"revealed":false,"wishes":null}',1);
CREATE TABLE journal (
	game_id BIGINT NOT NULL, 
	move INTEGER NOT NULL, 
	request BIGINT, 
	at BIGINT NOT NULL, 
	seat INTEGER, 
	undone BOOLEAN NOT NULL, 
	command TEXT NOT NULL, 
	events TEXT NOT NULL, 
	throws TEXT NOT NULL, 
	filed BOOLEAN NOT NULL, 
	CONSTRAINT pk_journal PRIMARY KEY (game_id, move), 
	CONSTRAINT fk_journal_game_id FOREIGN KEY(game_id) REFERENCES game (id) ON DELETE CASCADE, 
	CONSTRAINT uq_journal_request UNIQUE (request)
);
INSERT INTO "journal" VALUES(1456074443980800049,1,1456074443980800049,1767225600,1,0,'{"kind":"zombie.OpenZombie","title":"Low Tide","pace":{"seconds":null,"at":null,"zone":"UTC","weekends_off":false},"has_gm":true,"scenario":{"title":"","opening":"","safe_ending":"","lost_ending":"","cards":[]}}','[{"kind":"zombie.Opened","to":["room",0],"title":"Low Tide","opening":""},{"kind":"table.DiceSealed","to":["room",0],"seed_hash":"630dcd2966c4336691125448bbb25b4ff412a49c732db2c8abc1b8581bd710dd"}]','[]',0);
INSERT INTO "journal" VALUES(1456074443980800049,2,1456074443980800053,1767225600,2,0,'{"kind":"zombie.Join","name":"Bob","traits":"Strong, Quick, Clever, Calm","tools":"Axe, Rope"}','[{"kind":"zombie.Joined","to":["room",0],"name":"Bob","traits":[["Strong",4],["Quick",3],["Clever",3],["Calm",2]],"tools":["Axe","Rope"],"late":false}]','[]',0);
INSERT INTO "journal" VALUES(1456074443980800049,3,1456074443980800055,1767225600,3,0,'{"kind":"zombie.Join","name":"Ann","traits":"Strong, Quick, Clever, Calm","tools":"Axe, Rope"}','[{"kind":"zombie.Joined","to":["room",0],"name":"Ann","traits":[["Strong",4],["Quick",3],["Clever",3],["Calm",2]],"tools":["Axe","Rope"],"late":false}]','[]',0);
INSERT INTO "journal" VALUES(1456074443980800049,4,1456074443980800057,1767225600,4,0,'{"kind":"zombie.Join","name":"Cy","traits":"Strong, Quick, Clever, Calm","tools":"Axe, Rope"}','[{"kind":"zombie.Joined","to":["room",0],"name":"Cy","traits":[["Strong",4],["Quick",3],["Clever",3],["Calm",2]],"tools":["Axe","Rope"],"late":false}]','[]',0);
INSERT INTO "journal" VALUES(1456074443980800049,5,1456074443980800059,1767225600,1,0,'{"kind":"zombie.AddThreat","name":"Horde","level":40,"description":null,"milestone":null,"zombie":null,"stack":"physical"}','[{"kind":"zombie.StackEdited","to":["gm",0],"change":"added","stack":"physical","name":"Horde","level":40,"position":1,"chance":0.0037883659122085046}]','[]',0);
INSERT INTO "journal" VALUES(1456074443980800049,6,1456074443980800061,1767225600,1,0,'{"kind":"zombie.AddThreat","name":"Fuel","level":40,"description":null,"milestone":null,"zombie":null,"stack":"material"}','[{"kind":"zombie.StackEdited","to":["gm",0],"change":"added","stack":"material","name":"Fuel","level":40,"position":1,"chance":0.0037883659122085046}]','[]',0);
INSERT INTO "journal" VALUES(1456074443980800049,7,1456074443980800063,1767225600,1,0,'{"kind":"table.Start"}','[{"kind":"table.Started","to":["room",0]},{"kind":"zombie.Dawned","to":["room",0],"day":1,"awaited":[2,3,4]},{"kind":"zombie.ThreatShown","to":["room",0],"label":"physical","name":"Horde","description":"","needs":41,"milestone":false,"changed":false},{"kind":"zombie.ThreatShown","to":["room",0],"label":"material","name":"Fuel","description":"","needs":41,"milestone":false,"changed":false}]','[]',0);
INSERT INTO "journal" VALUES(1456074443980800049,8,1456074443980800067,1767225600,2,0,'{"kind":"zombie.Tag","what":"Strong","trait":null,"tools":null,"against":"Horde"}','[]','[]',0);
INSERT INTO "journal" VALUES(1456074443980800049,9,1456074443980800069,1767225600,2,1,'{"kind":"table.ThrowTagged"}','[{"kind":"zombie.Rolled","to":["room",0],"author":2,"text":"I do my best.","name":"Bob","day":1,"aim":"stack","key":"physical","target":"Horde","leads":true,"sources":[["Strong",[4,1,2,3]]],"wounded":false,"shortages":0,"total":10,"running":10,"needs":41,"by_order":false}]','[["day1/seat2/action",6,0,[4,1,2,3],2,false]]',0);
INSERT INTO "journal" VALUES(1456074443980800049,10,1456074443980800071,1767225600,1,0,'{"kind":"table.Undo","move":9}','[{"kind":"table.Undone","to":["room",0],"since":9,"alone":false,"gists":["Bob''s roll"]}]','[]',0);
INSERT INTO "journal" VALUES(1456074443980800049,11,1456074443980800075,1767225600,3,0,'{"kind":"zombie.Tag","what":"Strong","trait":null,"tools":null,"against":"Horde"}','[]','[]',0);
INSERT INTO "journal" VALUES(1456074443980800049,12,1456074443980800077,1767225600,3,0,'{"kind":"table.ThrowTagged"}','[{"kind":"zombie.Rolled","to":["room",0],"author":3,"text":"I swing *hard*, 3 times.","name":"Ann","day":1,"aim":"stack","key":"physical","target":"Horde","leads":true,"sources":[["Strong",[2,6,1,6]]],"wounded":false,"shortages":0,"total":15,"running":15,"needs":41,"by_order":false}]','[["day1/seat3/action",6,0,[2,6,1,6],3,false]]',0);
INSERT INTO "journal" VALUES(1456074443980800049,13,1456074443980800079,1767225600,2,0,'{"kind":"zombie.Tag","what":"Strong","trait":null,"tools":null,"against":"Horde"}','[]','[]',0);
INSERT INTO "journal" VALUES(1456074443980800049,14,1456074443980800081,1767225600,2,0,'{"kind":"table.ThrowTagged"}','[{"kind":"zombie.Rolled","to":["room",0],"author":2,"text":"Me too.","name":"Bob","day":1,"aim":"stack","key":"physical","target":"Horde","leads":false,"sources":[["Strong",[4,1,2,3]]],"wounded":false,"shortages":0,"total":10,"running":25,"needs":41,"by_order":false}]','[["day1/seat2/action",6,0,[4,1,2,3],2,false]]',0);
INSERT INTO "journal" VALUES(1456074443980800049,15,1456074443980800083,1767225600,4,0,'{"kind":"table.Say","npc":null}','[{"kind":"table.Said","to":["room",0],"author":4,"text":"Hold the door.","name":"Cy","npc":false}]','[]',0);
INSERT INTO "journal" VALUES(1456074443980800049,16,1456074443980800087,1767225600,1,0,'{"kind":"table.Whisper","seat":2}','[{"kind":"table.Whispered","to":["seat",2],"author":1,"text":"It itches.","name":"Bob"},{"kind":"table.Whispered","to":["gm",0],"author":1,"text":"It itches.","name":"Bob"}]','[]',0);
INSERT INTO "journal" VALUES(1456074443980800049,17,1456074443980800091,1767225600,1,0,'{"kind":"zombie.EndDay"}','[{"kind":"zombie.DuskFell","to":["room",0],"day":1},{"kind":"zombie.RestsTaken","to":["room",0],"restored":["Cy"],"sleepless":[]},{"kind":"zombie.ThreatResolved","to":["room",0],"aim":"stack","stack":"physical","name":"Horde","verdict":"failed","total":25,"needs":41,"rollers":["Ann","Bob"],"line":""},{"kind":"zombie.Wounded","to":["room",0],"wounded":["Ann"],"killed":[]},{"kind":"zombie.InfectionRolled","to":["gm",0],"name":"Ann","day":1,"cause":"Horde","face":3,"chance":1,"tell_on":null},{"kind":"zombie.ThreatResolved","to":["room",0],"aim":"stack","stack":"material","name":"Fuel","verdict":"neglected","total":0,"needs":41,"rollers":[],"line":""},{"kind":"zombie.ShortagesGained","to":["room",0],"shortages":{"Bob":1,"Ann":1,"Cy":1}},{"kind":"zombie.NightFell","to":["room",0],"title":"Low Tide","day":1,"piles":[["physical","Horde",41,1,false],["material","Fuel",41,1,false],["science",null,0,0,false],["psychological",null,0,0,false]],"turned":[],"survivors":[["Bob","alive",[3,3,2],2,false,1,false,false],["Ann","alive",[3,3,2],2,true,1,false,false],["Cy","alive",[4,3,3,2],2,false,1,false,false]]},{"kind":"zombie.Dawned","to":["room",0],"day":2,"awaited":[2,3,4]}]','[["seat3/wound1/infection",6,0,[3],3,true]]',1);
INSERT INTO "journal" VALUES(1456074443980800049,18,1456074443980800099,1767225600,3,0,'{"kind":"zombie.Tag","what":"Clever","trait":null,"tools":null,"against":"Horde"}','[]','[]',0);
INSERT INTO "journal" VALUES(1456074443980800049,19,1456074443980800101,1767225600,3,0,'{"kind":"table.ThrowTagged"}','[{"kind":"zombie.Rolled","to":["room",0],"author":3,"text":"I do my best.","name":"Ann","day":2,"aim":"stack","key":"physical","target":"Horde","leads":true,"sources":[["Clever",[3,6,2]]],"wounded":true,"shortages":1,"total":5,"running":5,"needs":41,"by_order":false}]','[["day2/seat3/action",6,0,[3,6,2],3,false]]',0);
INSERT INTO "journal" VALUES(1456074443980800049,20,1456074443980800103,1767225600,4,0,'{"kind":"zombie.Tag","what":"Strong","trait":null,"tools":null,"against":"Fuel"}','[]','[]',0);
INSERT INTO "journal" VALUES(1456074443980800049,21,1456074443980800105,1767225600,4,0,'{"kind":"table.ThrowTagged"}','[{"kind":"zombie.Rolled","to":["room",0],"author":4,"text":"I do my best.","name":"Cy","day":2,"aim":"stack","key":"material","target":"Fuel","leads":true,"sources":[["Strong",[1,3,2,1]]],"wounded":false,"shortages":1,"total":3,"running":3,"needs":41,"by_order":false}]','[["day2/seat4/action",6,0,[1,3,2,1],4,false]]',0);
INSERT INTO "journal" VALUES(1456074443980800049,22,1456074443980800107,1767225600,1,0,'{"kind":"zombie.EndDay"}','[{"kind":"zombie.DuskFell","to":["room",0],"day":2},{"kind":"zombie.RestsTaken","to":["room",0],"restored":["Bob"],"sleepless":[]},{"kind":"zombie.ThreatResolved","to":["room",0],"aim":"stack","stack":"physical","name":"Horde","verdict":"failed","total":5,"needs":41,"rollers":["Ann"],"line":""},{"kind":"zombie.Wounded","to":["room",0],"wounded":[],"killed":["Ann"]},{"kind":"zombie.ThreatResolved","to":["room",0],"aim":"stack","stack":"material","name":"Fuel","verdict":"failed","total":3,"needs":41,"rollers":["Cy"],"line":""},{"kind":"zombie.ShortagesGained","to":["room",0],"shortages":{"Cy":2}},{"kind":"zombie.NightFell","to":["room",0],"title":"Low Tide","day":2,"piles":[["physical","Horde",41,1,false],["material","Fuel",41,1,false],["science",null,0,0,false],["psychological",null,0,0,false]],"turned":[],"survivors":[["Bob","alive",[4,3,3,2],2,false,1,false,false],["Ann","dead",[3,2],2,true,1,false,false],["Cy","alive",[3,3,2],2,false,2,false,false]]},{"kind":"zombie.Dawned","to":["room",0],"day":3,"awaited":[2,4]}]','[]',0);
INSERT INTO "journal" VALUES(1456074443980800049,23,1456074443980800115,1767225600,3,0,'{"kind":"zombie.Join","name":"Di","traits":"Strong, Quick, Clever, Calm","tools":""}','[{"kind":"zombie.Joined","to":["room",0],"name":"Di","traits":[["Strong",4],["Quick",3],["Clever",3],["Calm",2]],"tools":[],"late":true}]','[]',0);
INSERT INTO "journal" VALUES(1456074443980800049,24,1456074443980800117,1767225600,1,0,'{"kind":"zombie.EndDay"}','[{"kind":"zombie.DuskFell","to":["room",0],"day":3},{"kind":"zombie.RestsTaken","to":["room",0],"restored":["Bob","Cy"],"sleepless":[]},{"kind":"zombie.ThreatResolved","to":["room",0],"aim":"stack","stack":"physical","name":"Horde","verdict":"neglected","total":0,"needs":41,"rollers":[],"line":""},{"kind":"zombie.Wounded","to":["room",0],"wounded":["Bob","Cy"],"killed":[]},{"kind":"zombie.InfectionRolled","to":["gm",0],"name":"Bob","day":3,"cause":"Horde","face":3,"chance":1,"tell_on":null},{"kind":"zombie.InfectionRolled","to":["gm",0],"name":"Cy","day":3,"cause":"Horde","face":3,"chance":1,"tell_on":null},{"kind":"zombie.ThreatResolved","to":["room",0],"aim":"stack","stack":"material","name":"Fuel","verdict":"waited","total":0,"needs":41,"rollers":[],"line":""},{"kind":"zombie.NightFell","to":["room",0],"title":"Low Tide","day":3,"piles":[["physical","Horde",41,1,false],["material","Fuel",41,1,false],["science",null,0,0,false],["psychological",null,0,0,false]],"turned":[],"survivors":[["Bob","alive",[4,3,3,2],2,true,1,false,false],["Di","alive",[4,3,3,2],0,false,0,false,false],["Cy","alive",[4,3,3,2],2,true,2,false,false]]},{"kind":"zombie.Dawned","to":["room",0],"day":4,"awaited":[2,3,4]},{"kind":"zombie.Arrived","to":["room",0],"name":"Di"}]','[["seat2/wound1/infection",6,0,[3],2,true],["seat4/wound1/infection",6,0,[3],4,true]]',1);
INSERT INTO "journal" VALUES(1456074443980800049,25,1456074443980800125,1767225600,3,0,'{"kind":"zombie.Tag","what":"Strong","trait":null,"tools":null,"against":"Fuel"}','[]','[]',0);
INSERT INTO "journal" VALUES(1456074443980800049,26,1456074443980800127,1767225600,3,0,'{"kind":"table.ThrowTagged"}','[{"kind":"zombie.Rolled","to":["room",0],"author":3,"text":"I siphon.","name":"Di","day":4,"aim":"stack","key":"material","target":"Fuel","leads":true,"sources":[["Strong",[3,4,4,4]]],"wounded":false,"shortages":0,"total":15,"running":15,"needs":41,"by_order":false}]','[["day4/seat3/action",6,0,[3,4,4,4],3,false]]',0);
INSERT INTO "journal" VALUES(1456074443980800049,27,1456074443980800129,1767225600,1,0,'{"kind":"table.End"}','[{"kind":"zombie.Ended","to":["room",0],"ending":"abandoned","days":4,"line":"","living":["Bob","Di","Cy"],"players":[2,3,4]},{"kind":"table.Closed","to":["room",0],"title":"Low Tide","played":true},{"kind":"table.SeedPublished","to":["room",0],"seed":"000102030405060708090a0b0c0d0e0f101112131415161718191a1b1c1d1e1f","salt":1456074443980800063,"seal":"78b32adafb7ea6b7d8c5b6ccbe6b78738f49c7c193c2b3a6a655518698fc76e1"}]','[]',0);
INSERT INTO "journal" VALUES(1456074443980800049,28,1456074443980800135,1767225600,2,0,'{"kind":"table.WriteEpilogue"}','[{"kind":"table.EpilogueWritten","to":["room",0],"author":2,"text":"I plant beans.","name":"Bob"}]','[]',0);
INSERT INTO "journal" VALUES(1456074443980800144,1,1456074443980800144,1767225600,1,0,'{"kind":"slasher.Open","title":"Teen Slasher","pace":{"seconds":null,"at":null,"zone":"UTC","weekends_off":false},"locations":5}','[{"kind":"slasher.Dealt","to":["room",0],"cards":["2d4+2d6+2d8","6d6","3d4+2d6+1d8","3d4+2d6+1d8","2d4+2d6+2d8"]},{"kind":"table.DiceSealed","to":["room",0],"seed_hash":"630dcd2966c4336691125448bbb25b4ff412a49c732db2c8abc1b8581bd710dd"}]','[["lobby/deal",30,0,[1],null,false],["lobby/deal",29,0,[18],null,false],["lobby/deal",28,0,[2],null,false],["lobby/deal",27,0,[27],null,false],["lobby/deal",26,0,[6],null,false],["lobby/deal",25,0,[12],null,false],["lobby/deal",24,0,[17],null,false],["lobby/deal",23,0,[15],null,false],["lobby/deal",22,0,[4],null,false],["lobby/deal",21,0,[21],null,false],["lobby/deal",20,0,[18],null,false],["lobby/deal",19,0,[13],null,false],["lobby/deal",18,0,[8],null,false],["lobby/deal",17,0,[12],null,false],["lobby/deal",16,0,[4],null,false],["lobby/deal",15,0,[14],null,false],["lobby/deal",14,0,[6],null,false],["lobby/deal",13,0,[4],null,false],["lobby/deal",12,0,[2],null,false],["lobby/deal",11,0,[5],null,false],["lobby/deal",10,0,[3],null,false],["lobby/deal",9,0,[4],null,false],["lobby/deal",8,0,[1],null,false],["lobby/deal",7,0,[1],null,false],["lobby/deal",6,0,[2],null,false],["lobby/deal",5,0,[1],null,false],["lobby/deal",4,0,[1],null,false],["lobby/deal",3,0,[2],null,false],["lobby/deal",2,0,[1],null,false]]',0);
INSERT INTO "journal" VALUES(1456074443980800144,2,1456074443980800148,1767225600,1,0,'{"kind":"slasher.Join","name":"Eve","stats":"4 3 3","traits":"Athlete 2d6, Liar 1d8","relationships":"My sister 1d10, Coach 2d4","conditions":"Alone, Unprepared, Bloodied"}','[{"kind":"slasher.Joined","to":["room",0],"name":"Eve","stats":"Social 4d6, Fleeing 3d6, Fighting 3d6","entries":["Athlete 2d6","Liar 1d8","My sister 1d10","Coach 2d4"],"chosen":["Alone","Unprepared","Bloodied"],"active":[],"again":false}]','[]',0);
INSERT INTO "journal" VALUES(1456074443980800144,3,1456074443980800150,1767225600,2,0,'{"kind":"slasher.Join","name":"Flo","stats":"4 3 3","traits":"Athlete 2d6, Liar 1d8","relationships":"My sister 1d10, Coach 2d4","conditions":"Alone, Unprepared, Bloodied"}','[{"kind":"slasher.Joined","to":["room",0],"name":"Flo","stats":"Social 4d6, Fleeing 3d6, Fighting 3d6","entries":["Athlete 2d6","Liar 1d8","My sister 1d10","Coach 2d4"],"chosen":["Alone","Unprepared","Bloodied"],"active":[],"again":false}]','[]',0);
INSERT INTO "journal" VALUES(1456074443980800144,4,1456074443980800152,1767225600,3,0,'{"kind":"slasher.Join","name":"Gus","stats":"4 3 3","traits":"Athlete 2d6, Liar 1d8","relationships":"My sister 1d10, Coach 2d4","conditions":"Alone, Unprepared, Bloodied"}','[{"kind":"slasher.Joined","to":["room",0],"name":"Gus","stats":"Social 4d6, Fleeing 3d6, Fighting 3d6","entries":["Athlete 2d6","Liar 1d8","My sister 1d10","Coach 2d4"],"chosen":["Alone","Unprepared","Bloodied"],"active":[],"again":false}]','[]',0);
INSERT INTO "journal" VALUES(1456074443980800144,5,1456074443980800154,1767225600,1,0,'{"kind":"table.Configure","title":null,"pace":null,"content_limits":null,"house_rules":{"labels":"entries"}}','[{"kind":"table.SettingsChanged","to":["room",0],"changes":{"labels":"entries"}}]','[]',0);
INSERT INTO "journal" VALUES(1456074443980800144,6,1456074443980800156,1767225600,1,0,'{"kind":"table.Start"}','[{"kind":"table.Started","to":["room",0]},{"kind":"slasher.CurtainRose","to":["room",0],"order":["Eve","Flo","Gus"]},{"kind":"slasher.TurnBegan","to":["room",0],"seat":1,"name":"Eve","scene":1,"prompt":"turn1"}]','[]',0);
INSERT INTO "journal" VALUES(1456074443980800144,7,1456074443980800161,1767225600,1,0,'{"kind":"slasher.Frame","location":"Gym","cast":"Flo, Gus"}','[{"kind":"slasher.SceneFramed","to":["room",0],"number":1,"prompt":"scene1","framer":"Eve","location":"Gym","dice":"2d4+2d6+2d8","objects":[],"cast":[["Flo",2,[]],["Gus",3,[]]],"masked":true,"hook":""},{"kind":"slasher.Narrated","to":["room",0],"author":1,"text":"The *lights* go out.","name":""}]','[]',0);
INSERT INTO "journal" VALUES(1456074443980800144,8,1456074443980800166,1767225600,2,0,'{"kind":"slasher.NameObject","name":"Bat 1d6","dice":"","fixed":false,"spotlight":false,"take":true}','[{"kind":"slasher.ObjectHandled","to":["room",0],"name":"Flo","how":"found","thing":"Bat 1d6","where":"Gym"},{"kind":"slasher.ObjectHandled","to":["room",0],"name":"Flo","how":"took","thing":"Bat","where":"Gym"}]','[]',0);
INSERT INTO "journal" VALUES(1456074443980800144,9,1456074443980800169,1767225600,1,0,'{"kind":"slasher.StartConflict","arena":"Fighting","against":"Flo, Gus","stakes":"They are cornered","lethal":false,"acting_as":""}','[{"kind":"slasher.ConflictOpened","to":["room",0],"arena":"Fighting","stakes":"They are cornered","sides":[["The slasher"],["Flo","Gus"]],"mortal":[],"spared":[]},{"kind":"slasher.Called","to":["room",0],"call":"roll","prompt":"roll1-1","seats":[2,3],"names":["The slasher","Flo","Gus"]}]','[]',0);
INSERT INTO "journal" VALUES(1456074443980800144,10,1456074443980800173,1767225600,1,0,'{"kind":"slasher.Label","entries":"Hates jocks 2d4, Tall 1d6, ","possession":false}','[{"kind":"slasher.Labelled","to":["room",0],"entries":[["relationship","Hates jocks 2d4"],["trait","Tall 1d6"]],"count":3}]','[]',0);
INSERT INTO "journal" VALUES(1456074443980800144,11,1456074443980800175,1767225600,1,0,'{"kind":"slasher.Roll"}','[{"kind":"slasher.Committed","to":["room",0],"name":"The slasher","timed_out":false}]','[]',0);
INSERT INTO "journal" VALUES(1456074443980800144,12,1456074443980800177,1767225600,2,0,'{"kind":"slasher.Tag","what":"Athlete, Bat"}','[]','[]',0);
INSERT INTO "journal" VALUES(1456074443980800144,13,1456074443980800179,1767225600,3,0,'{"kind":"slasher.Roll"}','[{"kind":"slasher.Committed","to":["room",0],"name":"Gus","timed_out":false}]','[]',0);
INSERT INTO "journal" VALUES(1456074443980800144,14,1456074443980800181,1767225600,2,0,'{"kind":"table.ThrowTagged"}','[{"kind":"slasher.Narrated","to":["room",0],"author":2,"text":"I swing.","name":"Flo"},{"kind":"slasher.Committed","to":["room",0],"name":"Flo","timed_out":false},{"kind":"slasher.Exchanged","to":["room",0],"number":1,"arena":"Fighting","sides":[["The slasher"],["Flo","Gus"]],"thrown":[["The slasher",0,"Fighting",[[10,10],[10,8],[10,7],[10,8]]],["The slasher",0,"Hates jocks",[[4,2],[4,4]]],["The slasher",0,"Tall",[[6,6]]],["Flo",1,"Fighting",[[6,6],[6,6],[6,2]]],["Flo",1,"Athlete",[[6,3],[6,1]]],["Flo",1,"Bat",[[6,6]]],["Gus",1,"Fighting",[[6,3],[6,2],[6,3]]]],"pairs":[[[10,8],[6,6]]],"winner":0,"left":[[8,7,6,4,2],[6,3,3,3,2,2,1]]},{"kind":"slasher.Called","to":["room",0],"call":"blow","prompt":"blow1-1","seats":[3],"names":["Flo","Gus"]}]','[["scene1/conflict1/slasher",10,0,[10,8,7,8],null,false],["scene1/conflict1/slasher",4,0,[2,4],null,false],["scene1/conflict1/slasher",6,0,[6],null,false],["scene1/conflict1/seat2",6,0,[6,6,2],2,false],["scene1/conflict1/seat2",6,3,[3,1],2,false],["scene1/conflict1/seat2",6,5,[6],2,false],["scene1/conflict1/seat3",6,0,[3,2,3],3,false]]',0);
INSERT INTO "journal" VALUES(1456074443980800144,15,1456074443980800183,1767225600,1,0,'{"kind":"table.End"}','[{"kind":"table.Moved","to":["room",0],"number":1,"mover":"Eve","question":"End Teen Slasher for good? This cannot be undone.","voters":[2,3]}]','[]',0);
INSERT INTO "journal" VALUES(1456074443980800144,16,1456074443980800187,1767225600,2,0,'{"kind":"table.Vote","number":1,"in_favour":true}','[{"kind":"table.Voted","to":["seat",2],"in_favour":true},{"kind":"table.Decided","to":["room",0],"question":"End Teen Slasher for good? This cannot be undone.","passed":true,"obstacle":""},{"kind":"slasher.StoryEnded","to":["room",0],"ending":"stopped","scenes":1,"slashers":[],"survivors":["Eve","Flo","Gus"],"dead":[]},{"kind":"table.Closed","to":["room",0],"title":"Teen Slasher","played":true},{"kind":"table.SeedPublished","to":["room",0],"seed":"000102030405060708090a0b0c0d0e0f101112131415161718191a1b1c1d1e1f","salt":1456074443980800156,"seal":"2e2584c61c890fac2374c9d085294b83fa5d3b7b62a7eeac58f4d329b737a562"}]','[]',0);
CREATE TABLE member (
	game_id BIGINT NOT NULL, 
	user_id BIGINT NOT NULL, 
	CONSTRAINT pk_member PRIMARY KEY (game_id, user_id), 
	CONSTRAINT fk_member_game_id FOREIGN KEY(game_id) REFERENCES game (id) ON DELETE CASCADE
);
INSERT INTO "member" VALUES(1456074443980800049,1456074443980800045);
INSERT INTO "member" VALUES(1456074443980800049,1456074443980800046);
INSERT INTO "member" VALUES(1456074443980800049,1456074443980800047);
INSERT INTO "member" VALUES(1456074443980800049,1456074443980800048);
INSERT INTO "member" VALUES(1456074443980800144,1456074443980800141);
INSERT INTO "member" VALUES(1456074443980800144,1456074443980800142);
INSERT INTO "member" VALUES(1456074443980800144,1456074443980800143);
CREATE TABLE memo (
	name TEXT NOT NULL, 
	value TEXT NOT NULL, 
	CONSTRAINT pk_memo PRIMARY KEY (name)
);
INSERT INTO "memo" VALUES('commands','832cec8a648f97b87b66495db839d0406a7e49a936053e931eed75989fab41e6');
INSERT INTO "memo" VALUES('heartbeat','[1767225600,null]');
CREATE TABLE outbox (
	game_id BIGINT NOT NULL, 
	move INTEGER NOT NULL, 
	scope TEXT NOT NULL, 
	number INTEGER NOT NULL, 
	status TEXT NOT NULL, 
	not_before BIGINT NOT NULL, 
	attempts INTEGER NOT NULL, 
	messages TEXT NOT NULL, 
	CONSTRAINT pk_outbox PRIMARY KEY (game_id, move, scope, number), 
	CONSTRAINT fk_outbox_game_id FOREIGN KEY(game_id) REFERENCES game (id) ON DELETE CASCADE
);
INSERT INTO "outbox" VALUES(1456074443980800049,1,'room',0,'sent',0,1,'[[1456074443980800044,1456074443980800050]]');
INSERT INTO "outbox" VALUES(1456074443980800049,2,'room',0,'sent',0,1,'[[1456074443980800044,1456074443980800054]]');
INSERT INTO "outbox" VALUES(1456074443980800049,3,'room',0,'sent',0,1,'[[1456074443980800044,1456074443980800056]]');
INSERT INTO "outbox" VALUES(1456074443980800049,4,'room',0,'sent',0,1,'[[1456074443980800044,1456074443980800058]]');
INSERT INTO "outbox" VALUES(1456074443980800049,5,'seat',1,'sent',0,0,'[]');
INSERT INTO "outbox" VALUES(1456074443980800049,6,'seat',1,'sent',0,0,'[]');
INSERT INTO "outbox" VALUES(1456074443980800049,7,'room',0,'sent',0,1,'[[1456074443980800044,1456074443980800064]]');
INSERT INTO "outbox" VALUES(1456074443980800049,9,'room',0,'sent',0,1,'[[1456074443980800044,1456074443980800070]]');
INSERT INTO "outbox" VALUES(1456074443980800049,10,'room',0,'sent',0,0,'[[1456074443980800044,1456074443980800074]]');
INSERT INTO "outbox" VALUES(1456074443980800049,12,'room',0,'sent',0,1,'[[1456074443980800044,1456074443980800078]]');
INSERT INTO "outbox" VALUES(1456074443980800049,14,'room',0,'sent',0,1,'[[1456074443980800044,1456074443980800082]]');
INSERT INTO "outbox" VALUES(1456074443980800049,15,'room',0,'sent',0,0,'[[1456074443980800044,1456074443980800086]]');
INSERT INTO "outbox" VALUES(1456074443980800049,16,'seat',2,'sent',0,0,'[[1456074443980800089,1456074443980800090]]');
INSERT INTO "outbox" VALUES(1456074443980800049,16,'seat',1,'sent',0,0,'[]');
INSERT INTO "outbox" VALUES(1456074443980800049,17,'room',0,'sent',0,1,'[[1456074443980800044,1456074443980800092],[1456074443980800044,1456074443980800094]]');
INSERT INTO "outbox" VALUES(1456074443980800049,17,'seat',1,'sent',0,0,'[[1456074443980800095,1456074443980800096]]');
INSERT INTO "outbox" VALUES(1456074443980800049,19,'room',0,'sent',0,1,'[[1456074443980800044,1456074443980800102]]');
INSERT INTO "outbox" VALUES(1456074443980800049,21,'room',0,'sent',0,1,'[[1456074443980800044,1456074443980800106]]');
INSERT INTO "outbox" VALUES(1456074443980800049,22,'room',0,'sent',0,0,'[[1456074443980800044,1456074443980800110],[1456074443980800044,1456074443980800112]]');
INSERT INTO "outbox" VALUES(1456074443980800049,23,'room',0,'sent',0,1,'[[1456074443980800044,1456074443980800116]]');
INSERT INTO "outbox" VALUES(1456074443980800049,24,'room',0,'sent',0,1,'[[1456074443980800044,1456074443980800118],[1456074443980800044,1456074443980800120]]');
INSERT INTO "outbox" VALUES(1456074443980800049,24,'seat',1,'sent',0,0,'[[1456074443980800095,1456074443980800121],[1456074443980800095,1456074443980800122]]');
INSERT INTO "outbox" VALUES(1456074443980800049,26,'room',0,'sent',0,1,'[[1456074443980800044,1456074443980800128]]');
INSERT INTO "outbox" VALUES(1456074443980800049,27,'room',0,'sent',0,0,'[[1456074443980800044,1456074443980800132],[1456074443980800044,1456074443980800133]]');
INSERT INTO "outbox" VALUES(1456074443980800049,28,'room',0,'sent',0,1,'[[1456074443980800044,1456074443980800136]]');
INSERT INTO "outbox" VALUES(1456074443980800144,1,'room',0,'sent',0,1,'[[1456074443980800044,1456074443980800145]]');
INSERT INTO "outbox" VALUES(1456074443980800144,2,'room',0,'sent',0,1,'[[1456074443980800044,1456074443980800149]]');
INSERT INTO "outbox" VALUES(1456074443980800144,3,'room',0,'sent',0,1,'[[1456074443980800044,1456074443980800151]]');
INSERT INTO "outbox" VALUES(1456074443980800144,4,'room',0,'sent',0,1,'[[1456074443980800044,1456074443980800153]]');
INSERT INTO "outbox" VALUES(1456074443980800144,5,'room',0,'sent',0,1,'[[1456074443980800044,1456074443980800155]]');
INSERT INTO "outbox" VALUES(1456074443980800144,6,'room',0,'sent',0,1,'[[1456074443980800044,1456074443980800157]]');
INSERT INTO "outbox" VALUES(1456074443980800144,7,'room',0,'sent',0,1,'[[1456074443980800044,1456074443980800162]]');
INSERT INTO "outbox" VALUES(1456074443980800144,8,'room',0,'sent',0,1,'[[1456074443980800044,1456074443980800167]]');
INSERT INTO "outbox" VALUES(1456074443980800144,9,'room',0,'sent',0,1,'[[1456074443980800044,1456074443980800170]]');
INSERT INTO "outbox" VALUES(1456074443980800144,10,'room',0,'sent',0,1,'[[1456074443980800044,1456074443980800174]]');
INSERT INTO "outbox" VALUES(1456074443980800144,11,'room',0,'sent',0,1,'[[1456074443980800044,1456074443980800176]]');
INSERT INTO "outbox" VALUES(1456074443980800144,13,'room',0,'sent',0,1,'[[1456074443980800044,1456074443980800180]]');
INSERT INTO "outbox" VALUES(1456074443980800144,14,'room',0,'sent',0,1,'[[1456074443980800044,1456074443980800182]]');
INSERT INTO "outbox" VALUES(1456074443980800144,15,'room',0,'sent',0,0,'[[1456074443980800044,1456074443980800186]]');
INSERT INTO "outbox" VALUES(1456074443980800144,16,'seat',2,'sent',0,0,'[]');
INSERT INTO "outbox" VALUES(1456074443980800144,16,'room',0,'sent',0,0,'[[1456074443980800044,1456074443980800189],[1456074443980800044,1456074443980800190],[1456074443980800044,1456074443980800191]]');
CREATE TABLE portrait (
	game_id BIGINT NOT NULL, 
	user_id BIGINT NOT NULL, 
	npc TEXT NOT NULL, 
	url TEXT NOT NULL, 
	CONSTRAINT pk_portrait PRIMARY KEY (game_id, user_id, npc), 
	CONSTRAINT fk_portrait_game_id FOREIGN KEY(game_id) REFERENCES game (id) ON DELETE CASCADE
);
CREATE TABLE preference (
	user_id BIGINT NOT NULL, 
	body TEXT NOT NULL, 
	CONSTRAINT pk_preference PRIMARY KEY (user_id)
);
CREATE TABLE script (
	game_id BIGINT NOT NULL, 
	edition INTEGER NOT NULL, 
	body TEXT NOT NULL, 
	CONSTRAINT pk_script PRIMARY KEY (game_id, edition), 
	CONSTRAINT fk_script_game_id FOREIGN KEY(game_id) REFERENCES game (id) ON DELETE CASCADE
);
INSERT INTO "script" VALUES(1456074443980800049,7,'{"opening":"","safe_ending":"","lost_ending":"","stacks":{"physical":{"threats":[{"id":1,"name":"Horde","description":"","level":40,"weight":1.0,"milestone":false,"zombie":true,"beaten_line":"","failed_line":""}],"reserve":[],"finished":false,"highest_shown":40,"shown":1},"material":{"threats":[{"id":2,"name":"Fuel","description":"","level":40,"weight":1.0,"milestone":false,"zombie":true,"beaten_line":"","failed_line":""}],"reserve":[],"finished":false,"highest_shown":40,"shown":2},"science":{"threats":[],"reserve":[],"finished":false,"highest_shown":0,"shown":null},"psychological":{"threats":[],"reserve":[],"finished":false,"highest_shown":0,"shown":null}}}');
INSERT INTO "script" VALUES(1456074443980800144,1,'');
CREATE TABLE snapshot (
	game_id BIGINT NOT NULL, 
	slot INTEGER NOT NULL, 
	version INTEGER NOT NULL, 
	state TEXT NOT NULL, 
	edition INTEGER NOT NULL, 
	CONSTRAINT pk_snapshot PRIMARY KEY (game_id, slot), 
	CONSTRAINT fk_snapshot_game_id FOREIGN KEY(game_id) REFERENCES game (id) ON DELETE CASCADE
);
CREATE INDEX ix_game_board_dirty ON game (board_dirty) WHERE board_dirty;
CREATE INDEX ix_game_due_at ON game (due_at) WHERE due_at IS NOT NULL;
CREATE INDEX ix_game_guild_id ON game (guild_id);
CREATE INDEX ix_channel_game_id ON channel (game_id);
CREATE INDEX ix_draft_at ON draft (at);
CREATE INDEX ix_draft_game_id ON draft (game_id);
CREATE INDEX ix_member_user_id ON member (user_id);
CREATE INDEX ix_outbox_waiting ON outbox (game_id) WHERE status = 'waiting';
CREATE INDEX ix_portrait_user_id ON portrait (user_id);
CREATE INDEX ix_journal_filed ON journal (game_id, move) WHERE filed;
CREATE INDEX ix_outbox_refused ON outbox (game_id, move) WHERE status = 'refused';
COMMIT;
