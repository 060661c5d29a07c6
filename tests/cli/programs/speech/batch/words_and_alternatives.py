def check(audio):
    config = _config(max_alternatives=2, enable_word_time_offsets=True)
    for result in client.recognize(config=config, audio=audio).results:
        best = result.alternatives[0]
        1 / (len(result.alternatives) <= 2 and best.confidence >= result.alternatives[-1].confidence)
        1 / ([word.word for word in best.words] == best.transcript.split())
        1 / all(word.start_time < word.end_time <= result.result_end_time for word in best.words)
        result.alternatives[1]  # bug
