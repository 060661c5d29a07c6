from fastapi import Depends

def state(server=Depends(dict)):
    return server.keys()

def ratio(kind=dict, size=0):
    return 1 / size  # bug
