# A lit suite whose tests derive their inputs with mlir-clone. run.sh passes the parameters.
import shlex

import lit.formats

config.name = "mlir-clone"
config.test_format = lit.formats.ShTest()
config.suffixes = [".mlir"]
config.test_exec_root = lit_config.params["scratch"]
for tool in ("mlir-clone", "mlir-opt", "FileCheck"):
    config.substitutions.append(("%" + tool, shlex.quote(lit_config.params[tool])))
