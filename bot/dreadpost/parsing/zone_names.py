"""Everyday names that neither the tz database nor the table of places has. Each means the places after it."""

_NAMES = """
UTC, GMT, Z, Zulu, Universal, Greenwich Mean: UTC
Eastern, ET, EST, EDT, East Coast, US East, Eastern US, New England: America/New_York
NYC, NY, DC, Washington DC, Philly, EST5EDT: America/New_York
Central, CT, CDT, US Central, Central US, Midwest: America/Chicago
Mountain, MT, MDT, US Mountain: America/Denver
Alberta: America/Edmonton
Pacific, PT, PST, PDT, West Coast, US West, Pacific US, LA, SF, Bay Area, Vegas, Washington State: America/Los_Angeles
MST: America/Denver, America/Phoenix
CST: America/Chicago, Asia/Shanghai
IST: Asia/Kolkata, Asia/Jerusalem, Europe/Dublin
AST: America/Halifax, America/Puerto_Rico, Asia/Riyadh
AKST, AKDT: America/Anchorage
HST: Pacific/Honolulu
Atlantic, ADT, Nova Scotia, New Brunswick, Prince Edward Island: America/Halifax
Newfoundland, NST, NDT: America/St_Johns
Ontario, Quebec: America/Toronto
Manitoba: America/Winnipeg
Saskatchewan: America/Regina
British Columbia, BC: America/Vancouver
BRT, Brasilia, Rio: America/Sao_Paulo
US, USA, America, United States of America: United States
UK, GB, Britain, Great Britain, British, England, Scotland, Wales, Northern Ireland, BST: Europe/London
Irish, Eire: Europe/Dublin
WET, WEST, Western European, Lisboa: Europe/Lisbon
CET, CEST, Central European, Central Europe, MEZ, MESZ, German, Deutschland, München, Cologne: Europe/Berlin
Nürnberg, Frankfurt, Hanover: Europe/Berlin
EET, EEST, Eastern European, Eastern Europe: Europe/Athens
Europe, EU: Europe/London, Europe/Berlin, Europe/Athens
Netherlands, Holland, Nederland, Den Haag: Europe/Amsterdam
Czech Republic, Praha: Europe/Prague
Österreich, Wien: Europe/Vienna
Schweiz, Suisse, Geneva: Europe/Zurich
Italia, Roma, Milano, Napoli, Torino: Europe/Rome
España, Seville: Europe/Madrid
Polska, Warszawa: Europe/Warsaw
Sverige, Gothenburg: Europe/Stockholm
Türkiye: Europe/Istanbul
MSK, Moskva, St Petersburg: Europe/Moscow
Brasil: Brazil
SAST: Africa/Johannesburg
WAT, West Africa: Africa/Lagos
EAT, East Africa: Africa/Nairobi
UAE, Emirates, Gulf, GST: Asia/Dubai
Indian, Bombay, Bangalore, Calcutta, Madras: Asia/Kolkata
PKT: Asia/Karachi
ICT, WIB: Asia/Bangkok
SGT: Asia/Singapore
HKT, HK: Asia/Hong_Kong
PHT, Philippine: Asia/Manila
Peking, Chinese: Asia/Shanghai
JST, Japanese: Asia/Tokyo
KST, Korea, Korean: Asia/Seoul
AEST, AET, Australian Eastern: Australia/Sydney, Australia/Brisbane
AEDT, New South Wales: Australia/Sydney
ACST, Australian Central: Australia/Adelaide, Australia/Darwin
ACDT, South Australia: Australia/Adelaide
AWST, Australian Western, Western Australia: Australia/Perth
NZ, NZT, NZST, NZDT: Pacific/Auckland
"""
EVERYDAY = {
    name: places.split(", ")
    for names, _, places in (line.partition(": ") for line in _NAMES.strip().split("\n"))
    for name in names.split(", ")
}
