"""The search for witnesses that a system of polynomial inequalities has no solution."""
