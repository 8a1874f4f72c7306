"""What the built-in games share. It is private: a plug-in has `spinner.engine` and `spinner.dice`."""
