"""How each command's answer is worded and laid out."""
