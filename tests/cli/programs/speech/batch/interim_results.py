def check(config, requests):
    for response in client.streaming_recognize(config=config, requests=requests):
        1 / (response.results[0].is_final or config.interim_results)
