"""What every part of the runner needs: the channel to the engine, import hooks and introspection."""
