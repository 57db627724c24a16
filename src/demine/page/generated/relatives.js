// Written by tools/page_types.py. Do not edit it.

export const CUBE = {"GOAL":26,"PURSE":500};
export const FLIP = {"SIDE":5,"CARDS":25,"BOMB":0,"VALUES":[0,1,2,3]};
export const MINED_OUT = {"STARTING_BONUS":[0,250,750,1500,2200,2700,3500,4200]};
export const MOLES = {"CATCH_MS":5000,"MISTAKE_MS":15000};
export const RLOGIC = {"FEWEST_MINES":10,"MOST_MINES":40};
export const SEEDBED = {"SEED_FINE":10};
