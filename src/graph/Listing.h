//===- Listing.h - A graph in the user's own terms --------------*- C++ -*-===//

#ifndef SHAPEWRIGHT_GRAPH_LISTING_H
#define SHAPEWRIGHT_GRAPH_LISTING_H

#include <string>

namespace shapewright::dsl {

class Builder;
struct NodeRecord;

/// The lines that follow an error's first: what each operand is and where it
/// comes from, and which calls required something of its sizes.
std::string describeOperands(Builder &builder, const NodeRecord &node);

} // namespace shapewright::dsl

#endif // SHAPEWRIGHT_GRAPH_LISTING_H
