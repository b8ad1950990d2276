"""What the routes answer with. The page knows no rules, so all that follows from them is here."""
