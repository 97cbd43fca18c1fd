"""The card sheet, the prices, and their charts."""
