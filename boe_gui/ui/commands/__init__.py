"""What the menus and keys do, one module a menu."""
