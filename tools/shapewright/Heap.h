//===- Heap.h - How the program gets its memory -----------------*- C++ -*-===//

#ifndef SHAPEWRIGHT_TOOLS_HEAP_H
#define SHAPEWRIGHT_TOOLS_HEAP_H

namespace shapewright::cli {

/// Makes a failed allocation end the program with a message.
void handleLackOfMemory();

} // namespace shapewright::cli

#endif // SHAPEWRIGHT_TOOLS_HEAP_H
