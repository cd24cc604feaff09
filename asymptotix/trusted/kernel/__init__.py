"""Trusted: statements, rules, theorems and certificates. Only this package concludes anything."""
