"""Local models that answer in place of Google's services. They run in a process of their own, outside the sandbox."""
