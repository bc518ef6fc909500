"""The app around the screens: starting, the window, its menus and crashes."""
