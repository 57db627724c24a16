"""Other programs' files and our own. docs/formats.md lists them."""

from demine.formats.archives import read_all
from demine.formats.format import Content
from demine.formats.reading import read, read_many, read_path
from demine.formats.recognition import LARGEST_FILE
from demine.formats.writing import write

__all__ = ["LARGEST_FILE", "Content", "read", "read_all", "read_many", "read_path", "write"]
