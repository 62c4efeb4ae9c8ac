#include "core/grid/cone.h"

#include <math.h>

/* By Taylor's series, for 0 to 180 degrees: the C library's sin and cos differ between systems. */
static void set_half_arc(wf_cone *cone, double degrees) {
    double angle = degrees * (3.14159265358979323846 / 180);
    double term = 1;
    for (int power = 0; power < 32; power += 2) {
        cone->cosine += term;
        term *= angle / (power + 1);
        cone->sine += term;
        term *= -angle / (power + 2);
    }
}

wf_cone wf_cone_make(wf_cell facing, double arc, double tolerance) {
    wf_cone cone = {.narrows = arc < 360, .facing = facing, .tolerance = tolerance};
    set_half_arc(&cone, arc / 2);
    return cone;
}

bool wf_cone_holds(const wf_cone *cone, wf_grid grid, wf_cell vector) {
    if (!cone->narrows) {
        return true;
    }
    double cross_scale = grid == WF_HEX ? sqrt(3.0) : 2; /* to the units of wf_dot */
    double ahead = (double)wf_dot(grid, cone->facing, vector);
    double aside = fabs((double)wf_cross(cone->facing, vector)) * cross_scale;
    /* The sine of the angle by which the vector passes the border, times a length. */
    double beyond = aside * cone->cosine - ahead * cone->sine;
    bool straight_behind = aside == 0 && ahead < 0;
    return !straight_behind && beyond <= cone->tolerance * (aside + fabs(ahead));
}
