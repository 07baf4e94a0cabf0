"""What every route shares: the request, access checks, rendering and security headers."""
