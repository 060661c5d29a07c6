import shop

PRICES = {"small": 1, "large": 2}

def price():
    order = shop.next_order()
    cost = PRICES[order.size] + [5, 6][order.lane]
    if order.extra in PRICES:
        cost += 10 // int(order.count)
    return _labels(order.picture)[0], cost  # bug
