"""Sessions to come: dates, answers, the calendar, and the referee's plan."""
