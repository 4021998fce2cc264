"""Recording a search function as it runs, and telling what it did."""
