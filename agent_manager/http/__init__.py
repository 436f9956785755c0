"""What all endpoints share: reading requests, writing replies and logging them."""
