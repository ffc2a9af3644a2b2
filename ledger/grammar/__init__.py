"""How a command is declared, found, parsed and completed. `commands` holds the declarations."""
