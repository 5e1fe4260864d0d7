"""What the user gives the models besides corrections: a recipe, word lists, samples and saved models."""

from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QFileDialog

from app.operations.training import train_and_save
from app.window.commands import Command
from app.window.feature import Feature
from app.window.features.labelling import Labelling
from corpus_io import readers
from corpus_io.errors import UserError

_MODEL_SUFFIX = ".antiqua-model"
_MODEL_FILES = f"Antiqua models (*{_MODEL_SUFFIX});;All files (*)"
_RECIPES = {
    "quick": "Quick (the default)",
    "paper": "As in Bago and Ljubešić's paper",
    "thorough": "Thorough",
}
_LONGEST_SAMPLE = 500_000  # characters; more teaches nothing new


class Teaching(Feature):
    def commands(self) -> Iterable[Command]:
        command = partial(self.command, menu="Model", when=self.has_dictionary)
        for name, title in _RECIPES.items():
            choose, is_chosen = partial(self._choose_recipe, name), partial(self._has_recipe, name)
            yield command(
                f"recipe-{name}", f"Recipe: {title}", run=choose, checked=is_chosen, group=name == "quick"
            )
        yield command("save-model", "Save the model to a file…", run=self._save_model, group=True)
        yield command("use-model", "Use a saved model…", run=self._use_model)
        yield command("drop-model", "Stop using the saved model", run=self._drop_model, when=self._has_model)
        yield command("word-list", "Add a word list…", run=self._add_word_list)
        yield command(
            "language-sample", "Add a language from a sample text…", run=self._add_sample, when=self.has_book
        )

    def _has_recipe(self, name: str) -> bool:
        return bool((self.document.settings.get("recipe") or "quick") == name)

    def _choose_recipe(self, name: str) -> None:
        if name != "thorough" or self._has_encoder():
            self.editor.change_settings("Choose a recipe", recipe=name)

    def _has_encoder(self) -> bool:
        """If not, the user is told how to get one."""
        from models.dictionary.thorough import location

        folder, problem, has_extra = location.readiness()
        if not has_extra:
            self.window.notices.show_notice(problem)
        elif not folder:
            self.window.notices.show_notice(
                f"This recipe needs the encoder {location.DEFAULT_ENCODER} ({location.DOWNLOAD_SIZE}).",
                ("Do&wnload it", partial(self._get_encoder, "Downloading", location.download_encoder)),
                ("Choose its f&older…", self._choose_encoder_folder),
            )
        return folder is not None

    def _choose_encoder_folder(self) -> None:
        from models.dictionary.thorough import location

        if folder := QFileDialog.getExistingDirectory(self.window, "The folder that holds the encoder"):
            self._get_encoder("Checking", location.choose_folder, Path(folder))

    def _get_encoder(self, title: str, function: Callable[..., object], *arguments: Path) -> None:
        self.window.tasks.in_process(title, function, arguments, lambda _: self._choose_recipe("thorough"))

    def _has_model(self) -> bool:
        return self.has_dictionary() and bool(self.document.settings.get("model"))

    def _save_model(self) -> None:
        suggestion = self.document.source.path.with_suffix(_MODEL_SUFFIX)
        if name := QFileDialog.getSaveFileName(self.window, "Save the model", str(suggestion), _MODEL_FILES)[
            0
        ]:
            path = Path(name.removesuffix(_MODEL_SUFFIX) + _MODEL_SUFFIX)
            if path != Path(name) and path.exists():
                raise UserError(f"{path.name} exists already. Choose it by its full name to replace it.")
            self.window.tasks.in_process(
                "Training",
                train_and_save,
                (self.document.for_models().copy(), path),
                lambda saved: self.window.notices.show_success(f"The model is saved in {saved}."),
            )

    def _choose_file(self, title: str, types: str) -> Path | None:
        name, _ = QFileDialog.getOpenFileName(
            self.window, title, str(self.document.source.path.parent), types
        )
        return Path(name) if name else None

    def _use_model(self) -> None:
        from models.dictionary.model_file import load_model

        if path := self._choose_file("Use a saved model", _MODEL_FILES):
            use = partial(self.editor.change_settings, "Use a saved model", model=str(path))
            self.window.tasks.in_thread("Reading the model", partial(load_model, path), lambda _: use())

    def _drop_model(self) -> None:
        self.editor.change_settings("Stop using the saved model", model=None)

    def _text_in_a_language(self, title: str) -> tuple[str, str] | None:
        path = self._choose_file(title, "Text (*.txt *.xml);;All files (*)")
        code = path and self.window.feature(Labelling).choose_language(f"Language of {path.name}")
        return (code, readers.read(path).text) if path and code else None

    def _add_word_list(self) -> None:
        if given := self._text_in_a_language("A file of words in one language"):
            (code, text), lists = given, self.document.settings.get("word_lists") or {}
            words = sorted({*lists.get(code, ()), *text.split()})
            self.editor.change_settings("Add a word list", word_lists=lists | {code: words})

    def _add_sample(self) -> None:
        if given := self._text_in_a_language("A few pages or more in the new language"):
            (code, text), samples = given, self.document.settings.get("language_samples") or {}
            self.editor.change_settings(
                "Add a language", language_samples=samples | {code: text[:_LONGEST_SAMPLE]}
            )
