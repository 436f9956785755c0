"""Making a tool from a sample request, which is what cURL and Postman give."""
