"""The one call of datamodel-code-generator, with the options that every use needs."""

import json
from typing import Any

from hookgen.files.json_text import Json


def print_models(definitions: Json, model_type: str, **options: Any) -> str:
    # The import is slow, and only `generate` and `docs` need it.
    from datamodel_code_generator import DataModelType, InputFileType, generate
    from datamodel_code_generator.parser import LiteralType

    source = generate(
        json.dumps({"$defs": definitions}),
        input_file_type=InputFileType.JsonSchema,
        output_model_type=DataModelType(model_type),
        formatters=[],
        skip_root_model=True,
        collapse_root_models=True,
        enum_field_as_literal=LiteralType.All,
        use_union_operator=True,
        use_standard_collections=True,
        **options,
    )
    return str(source)
