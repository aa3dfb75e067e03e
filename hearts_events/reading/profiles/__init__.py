"""Any log, read through a profile that says what its records mean."""
