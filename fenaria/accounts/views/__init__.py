"""The pages that belong to a person, and not to a campaign."""
