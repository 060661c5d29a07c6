async def check(client, data):
    request = {"image": {"content": data}, "features": [{"type_": "LOGO_DETECTION"}]}
    reply = await client.batch_annotate_images(requests=[request])
    return reply.responses[0].logo_annotations[0]  # bug
