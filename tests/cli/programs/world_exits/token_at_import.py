import argparse
import ipaddress
import uuid

parser = argparse.ArgumentParser()
parser.add_argument("bot_token")
parser.add_argument("channel")
options = parser.parse_args()


def serve():
    bot, channel = ipaddress.ip_address(options.bot_token), ipaddress.ip_address(options.channel)
    return bot, channel, _labels(b"")[0]  # bug


def sign_in():
    return _labels(b""), uuid.UUID(options.bot_token)  # it refuses every text alike
