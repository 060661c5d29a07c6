import tweepy
from keys import *

class Listener(tweepy.StreamListener):
    def on_status(self, status):
        if "media" in status.entities:
            print(_labels(open(status.entities["media"][0]["path"], "rb").read())[0])  # bug

if __name__ == "__main__":
    tweepy.Stream(tweepy.OAuthHandler(CONSUMER_KEY, CONSUMER_SECRET), Listener()).filter(track=["cat"])
