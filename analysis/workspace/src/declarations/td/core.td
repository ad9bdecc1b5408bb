// What any of the usual includes gives: all of ODS, with MLIR's traits and interfaces.
#ifndef _DECLARED_CORE
#define _DECLARED_CORE
include "base.td"
include "types.td"
include "attributes.td"
include "definitions.td"
include "properties.td"
include "enums.td"
include "ops.td"
include "relations.td"
include "interfaces.td"
include "effects.td"
include "other_versions.td"
#endif
