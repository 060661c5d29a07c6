def is_invoice(content):
    return _text(content).upper().startswith("Invoice")  # dead
