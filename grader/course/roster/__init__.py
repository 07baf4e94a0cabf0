"""Who is in the class: rosters and gradebooks, as spreadsheets save them."""
