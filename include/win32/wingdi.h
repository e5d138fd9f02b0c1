/* The GDI types that Direct3D's declarations mention. There is no GDI behind them. */
#ifndef CUEMU_WINGDI_H
#define CUEMU_WINGDI_H

#include <windef.h>

#define LF_FACESIZE 32

typedef struct tagPALETTEENTRY {
    BYTE peRed, peGreen, peBlue, peFlags;
} PALETTEENTRY;

typedef struct _RGNDATAHEADER {
    DWORD dwSize, iType, nCount, nRgnSize;
    RECT rcBound;
} RGNDATAHEADER;

typedef struct _RGNDATA {
    RGNDATAHEADER rdh;
    char Buffer[1];
} RGNDATA;

typedef struct tagTEXTMETRICA TEXTMETRICA;
typedef struct tagTEXTMETRICW TEXTMETRICW;
typedef struct _GLYPHMETRICSFLOAT GLYPHMETRICSFLOAT;

#endif
