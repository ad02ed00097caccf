"""What the paper's authors printed and released."""
