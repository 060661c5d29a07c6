class Decoder(nn.Module):
    def forward(self, x, cache=None):  # cache-mismatch
        batch, time, width = x.shape
        x = x + torch.arange(time, device=x.device).to(x.dtype)[:, None].sin()
        keys = x if cache is None else torch.cat([cache, x], dim=1)
        return F.scaled_dot_product_attention(x / 20, keys, keys, is_causal=cache is None), keys


class CountingDecoder(nn.Module):
    def forward(self, x, cache=None):
        batch, time, width = x.shape
        done = 0 if cache is None else cache.shape[1]
        x = x + torch.arange(done, done + time, device=x.device).to(x.dtype)[:, None].sin()
        keys = x if cache is None else torch.cat([cache, x], dim=1)
        return F.scaled_dot_product_attention(x / 20, keys, keys, is_causal=cache is None), keys


class KeptOnRequest(nn.Module):
    def forward(self, x, cache=None):  # cache-mismatch
        batch, time, width = x.shape
        keys = x if cache is None or cache[0] is None else torch.cat([cache[0], x], dim=1)
        return F.scaled_dot_product_attention(x, keys, keys, is_causal=True), None if cache is None else (keys, keys)
