"""Players: who someone is from one day and one device to the next, with no sign-up."""
