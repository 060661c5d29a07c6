def never_cleared(model, batches, optimizer, criterion):
    for inputs, targets in batches:
        criterion(model(inputs), targets).backward()
        optimizer.step()  # broken-step


def cleared_too_soon(model, batches, optimizer, criterion):
    for inputs, targets in batches:
        criterion(model(inputs), targets).backward()
        optimizer.zero_grad()
        optimizer.step()  # broken-step


def cleared_afterwards(model, batches, optimizer, criterion):
    for inputs, targets in batches:
        criterion(model(inputs), targets).backward()
        optimizer.step()
        model.zero_grad(set_to_none=False)


class Coach:
    def run_epoch(self, model, batches, optimizer, settings):
        scale = settings.get("scale", 1.0)
        for inputs, targets in batches:
            (F.mse_loss(model(inputs), targets) * scale).backward()
            optimizer.step()  # broken-step
