"""What comes in as ordinary messages: a post becomes part of the story, or a move, and edits and deletions follow."""
