"""Made-up deals, and the seeded script that deals them."""
