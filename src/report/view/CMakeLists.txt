# The page's files become one string literal. Scripts share one scope, in this order.
set(scripts program.js sizes.js elements.js tree.js listing.js inspector.js sidebar.js search.js main.js)
list(TRANSFORM scripts PREPEND page/)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS
  page/page.html page/page.css ${scripts})

set(script "")
foreach(path IN LISTS scripts)
  file(READ ${path} text)
  string(APPEND script "${text}\n")
endforeach()
file(READ page/page.css style)
file(READ page/page.html page)
string(CONFIGURE "${page}" page @ONLY)
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/include/report/view/Page.inc
  CONTENT "R\"page(@page@)page\"\n" @ONLY)

shapewright_add_layer(view PRELUDE ir
  SOURCES Dot.cpp Html.cpp Outline.cpp Repeats.cpp Tables.cpp View.cpp
  USES report)
