"""Who someone is: accounts, passwords, tokens, and limits on guessing them."""
