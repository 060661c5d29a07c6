from concurrent.futures import ThreadPoolExecutor

import shop

def tag(order):
    return order["number"], _labels(order["picture"])[0]  # bug

if __name__ == "__main__":
    with ThreadPoolExecutor() as pool:
        print(pool.submit(tag, shop.next_order()).result())
