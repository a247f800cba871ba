from scaffold.targets.python import PythonTarget as CppTarget
