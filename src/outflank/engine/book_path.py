"""Where the shipped book is. The site fetches the book with this module, so import it late."""

from pathlib import Path

SHIPPED_BOOK = Path(__file__).with_name("shipped.book")
