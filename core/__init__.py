"""The rules, the game file and the session. It exports nothing: programs use the `warboard` command."""
