"""Small edits that may make a false claim true. They are proposals: only one that is then proved is offered."""
