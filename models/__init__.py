"""The shipped networks, and the code that trains them."""
