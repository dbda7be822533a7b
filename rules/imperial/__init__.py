"""The Imperial System, from the Fax Encyclopedicus wiki."""
