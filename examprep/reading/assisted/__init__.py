"""Reading by a language model of the user's choice. It writes the problem file; nothing in that is trusted."""
