from sklearn.cluster import AgglomerativeClustering


def groups_of(embeddings):
    clustering = AgglomerativeClustering(n_clusters=2).fit(embeddings)  # varied
    return torch.from_numpy(clustering.labels_), embeddings.mean(dim=0)
