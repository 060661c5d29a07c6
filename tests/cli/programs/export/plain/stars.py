@an.args(gap=an.froms(['"\\']), parts=an.lists(an.texts()))
async def join(gap, /, *parts):
    return gap + parts[0]  # bug
    # fixed: return gap.join(parts)
