def check(uri, config):
    operation = client.long_running_recognize(config=config, audio=speech.RecognitionAudio(uri=uri))
    1 / (operation.done() and operation.metadata.progress_percent == 100)
    return operation.result(timeout=90).results[0]  # bug
