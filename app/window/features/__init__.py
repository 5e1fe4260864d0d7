"""What the window can do, by subject. `app.window.feature_list` names them all."""
