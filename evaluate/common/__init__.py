"""The memory interface, the answer prompt, and the cost meters that all stages share."""
